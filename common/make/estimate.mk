# Measuring a card for the estimates, and holding them against it. See docs/estimates.md.

CALIBRATOR := $(BUILD)/cuda/calibrate
$(eval $(call program,cuda,$(CALIBRATOR),$(call objects,cuda,common/emu/estimate/calibrate/calibrate.cu)))

.PHONY: calibrate
calibrate: $(if $(ON_GPU),$(CALIBRATOR)) ## measure this card for the estimates; CARD= names its row
	@$(require_gpu)
	@scripts/calibrate $(CALIBRATOR) common/emu/estimate/cards.inc $${GIVEN_CARD:+"$$GIVEN_CARD"}
