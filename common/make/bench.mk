BENCH_CSV ?= $(BUILD)/bench.csv

.PHONY: bench bench-docs
bench: $(if $(ON_GPU),$(CHOSEN:%=$(BIN_cuda)/%)) ## time the rungs beside NVIDIA's libraries, into build/bench.csv
	@$(require_gpu)
	@MATRICES='$(MATRICES)' scripts/bench $(BIN_cuda) $(CHOSEN) > $(BENCH_CSV).new
	@mv $(BENCH_CSV).new $(BENCH_CSV)
	@scripts/bench-tables $(BENCH_CSV) 'CUDA $(TOOLKIT)'

bench-docs: ## put the tables of the last `make bench` into docs/performance.md
	@scripts/bench-tables $(BENCH_CSV) 'CUDA $(TOOLKIT)' docs/performance.md
