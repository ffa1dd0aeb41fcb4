TEST_NEEDS += $(EXERCISE_TOOLS) $(BUILD)/emu/scripts/course/pitfalls/ex4_wrong_cg

.PHONY: check-card check-mutants

check-card: $(EXERCISE_TOOLS) ## hold the grader's verdicts against a card's (needs a GPU and compute-sanitizer)
	@BACKEND=$(BACKEND) BUILD=$(BUILD) BINDIR=$(BINDIR) tests/run.sh tests/grader/card.sh

check-mutants: $(EXERCISE_TOOLS) ## grade every 15th mutant of the right kernels; EVERY=1 grades all (needs Python)
	@BUILD=$(BUILD) tests/grader/mutate.py --every $(or $(EVERY),15)
