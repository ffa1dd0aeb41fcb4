# Hints, progress through the levels, and a problem of one's own.

GRADER_SETTINGS = BUILD=$(BUILD) BACKEND=$(BACKEND)

.PHONY: hint progress watch new check-levels
hint: ## a hint for a problem: EX=2 [LEVEL=coalesced], then HINT=2, 3 and so on for more
	@scripts/hint "$$GIVEN_EX" "$$GIVEN_HINT" "$$GIVEN_LEVEL"

progress: ## every problem with the level that you have reached, and what to do next
	+@$(GRADER_SETTINGS) scripts/progress $${GIVEN_EX:+"$$GIVEN_EX"}

watch: ## grade on each save: EX=3 [FILE=my.cu] [EXPLAIN=1] [CARD=t4]
	+@$(GRADER_SETTINGS) exec scripts/watch "$$GIVEN_EX" "$$GIVEN_FILE" \
	    $(if $(filter-out 0,$(EXPLAIN)),--explain) $${GIVEN_CARD:+--card "$$GIVEN_CARD"}

new: ## write a problem of your own: NAME=blur [DIR=../problems]
	@scripts/new "$$GIVEN_NAME" "$$GIVEN_DIR"

check-levels: ## check that each solution reaches its level and no more: [EX=sum]
	+@$(GRADER_SETTINGS) scripts/check-levels $(ARGS) $${GIVEN_EX:+"$$GIVEN_EX"}

# ---- Timing the solutions: a program for each, with its problem's spec.c ----

# $(eval $(call level_timer,SOLUTION,PROBLEM))
define level_timer
$(call program,cuda,$(BUILD)/cuda/$(basename $(1)),$(call objects,cuda,$(1) $(2)/spec.c scripts/course/time_level.c))
$(call objects,cuda,$(1)): private NVCC_FLAGS += -I$(2)
level-timers: $(BUILD)/cuda/$(basename $(1))
endef
$(foreach p,$(patsubst %/spec.c,%,$(wildcard ex*/spec.c ex*/practice/*/spec.c)), \
    $(foreach s,$(wildcard scripts/course/solutions/$(notdir $(p))/*.cu),$(eval $(call level_timer,$(s),$(p)))))

.PHONY: bench-levels level-timers
bench-levels: $(if $(ON_GPU),level-timers) ## time each level's solution beside the one below: [EX=sum]
	@$(require_gpu)
	@scripts/bench-levels $(BUILD)/cuda $${GIVEN_EX:+"$$GIVEN_EX"}
