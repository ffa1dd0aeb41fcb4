# libFuzzer, AddressSanitizer and UndefinedBehaviorSanitizer on the code that reads users' text.

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 300
FUZZ_DIR := $(BUILD)/fuzz
FUZZ_CFLAGS := -std=c11 -D_GNU_SOURCE -Icommon $(WARNINGS) -O1 -g \
    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all

$(FUZZ_DIR)/reader: $(wildcard common/sparse/*.c) common/host/memory.c
$(FUZZ_DIR)/size: common/harness/shape.c
$(FUZZ_DIR)/reader $(FUZZ_DIR)/size: $(FUZZ_DIR)/%: tests/fuzz/%_fuzz.c $(wildcard common/*/*.h)
	$(call say,cc,$<)
	$(Q)$(FUZZ_CC) $(FUZZ_CFLAGS) $(filter %.c,$^) -lm -o $@ || { \
	    echo 'make fuzz needs clang and its runtime: apt install clang libclang-rt-dev' >&2; exit 1; }

# $(call fuzz,NAME,TENTHS_OF_THE_TIME). The inputs are a few kilobytes, so one that takes 64 MB at
# once is a finding too. libFuzzer would take a time of 0 to mean for ever.
fuzz = mkdir -p $(FUZZ_DIR)/$(1)-corpus && \
    $(FUZZ_DIR)/$(1) -max_total_time=$$((($(FUZZ_SECONDS) * $(2) + 9) / 10)) -max_len=6000 \
    -malloc_limit_mb=64 -timeout=10 -verbosity=0 -print_final_stats=1 -dict=tests/fuzz/$(1).dict \
    -artifact_prefix=$(FUZZ_DIR)/$(1)- $(FUZZ_DIR)/$(1)-corpus tests/fuzz/seeds/$(1)

.PHONY: fuzz
fuzz: $(FUZZ_DIR)/size $(FUZZ_DIR)/reader ## fuzz the matrix reader and the size parser; FUZZ_SECONDS=300
	$(Q)$(call fuzz,size,1)
	$(Q)$(call fuzz,reader,9)
	@echo 'The fuzzers found nothing.'
