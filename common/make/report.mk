# Timing a range of sizes, and the page of charts.

TIMES ?= $(BUILD)/times.csv
KEPT_TIMES := docs/results/h100.csv

.PHONY: measure report

# With no GPU, or with CARD=, the times are estimates.
ESTIMATING := $(CARD)$(filter emu,$(BACKEND))
MEASURED_BIN = $(if $(ESTIMATING),$(BIN_emu),$(BIN))

measure report: private export TIMES_FILE = $(TIMES)
measure $(BUILD)/bandwidth.csv: private export ESTIMATE = $(if $(ESTIMATING),$(or $(CARD),h100))
measure: $(CHOSEN:%=$(MEASURED_BIN)/%) ## time a range of sizes into build/times.csv, or TIMES=mine.csv
	@$(if $(CARD),,echo '$(BACKEND_NOTE)')
	@scripts/measure "$$TIMES_FILE" $^

# A page of estimates shows a real card's times too. The emulator's programs count the roofline's
# bytes, and the one with a solver/ draws the convergence. A wrong rung stops `measure`, but
# `make report CSV=build/times.csv` still draws the others.
SOLVER := $(filter $(CHOSEN),$(patsubst %/solver,%,$(wildcard ex*/solver)))

# The roofline of a later exercise alone still needs the memory's peak, which the first one's rows give.
BANDWIDTH_CSV := $(if $(CSV)$(filter $(firstword $(EXERCISES)),$(CHOSEN)),,$(BUILD)/bandwidth.csv)
$(BUILD)/bandwidth.csv: $(MEASURED_BIN)/$(firstword $(EXERCISES)) FORCE | measure
	@$< --size 1e6 --variant multi-block $${ESTIMATE:+--estimate --card "$$ESTIMATE"} --csv $@ >/dev/null

report: $(CHOSEN:%=$(BIN_emu)/%) $(if $(CSV),,measure) $(BANDWIDTH_CSV) ## measure, and chart it in build/report.html; EX=2 for slides; CSV='a.csv b.csv' charts those
	@BUILD=$(BUILD) BINDIR=$(BINDIR) scripts/report --out $(BUILD)/report.html $(if $(EX),--exercise $(CHOSEN)) \
	    $(if $(SOLVER),--solver $(BIN_emu)/$(firstword $(SOLVER))) -- \
	    $(if $(CSV),$$CSV,$(if $(ESTIMATING),$(wildcard $(KEPT_TIMES))) "$$TIMES_FILE" $(BANDWIDTH_CSV))
