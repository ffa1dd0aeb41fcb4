# Measuring a card for the estimates, and holding them against it. See docs/estimates.md.

CALIBRATOR := $(BUILD)/cuda/calibrate
$(eval $(call program,cuda,$(CALIBRATOR),$(call objects,cuda,common/emu/estimate/calibrate/calibrate.cu)))

.PHONY: calibrate
calibrate: $(if $(filter cuda,$(BACKEND)),$(CALIBRATOR)) ## measure this card for the estimates; CARD= names its row
	@[ $(BACKEND) = cuda ] || { echo 'make calibrate needs a GPU and nvcc: `make doctor` says what is missing.' >&2; exit 3; }
	@scripts/calibrate $(CALIBRATOR) common/emu/estimate/cards.inc $${GIVEN_CARD:+"$$GIVEN_CARD"}
