# Taking the course elsewhere: the programs alone, or the source as a tarball.

PREFIX ?= /usr/local

.PHONY: install dist handout gradescope

install: private export INSTALL_PREFIX = $(DESTDIR)$(PREFIX)
install: emucc $(CHOSEN:%=$(BIN_emu)/%) $(if $(NVCC),$(CHOSEN:%=$(BIN_cuda)/%)) ## copy the programs to PREFIX/bin; PREFIX=/usr/local
	@scripts/install "$$INSTALL_PREFIX" $(BINDIR) $(if $(NVCC),cuda,emu) $(CHOSEN)
	@common/emu/install.sh $(EMU_TOOL_DIR) "$$INSTALL_PREFIX"

dist: ## pack the course into build/kernel-ladder.tar.gz
	@scripts/dist $(BUILD)/kernel-ladder.tar.gz

handout: ## the same for students, without the answers: [HOLD=2,3] [EX=your/problem]
	@scripts/dist --handout --hold "$$GIVEN_HOLD" --add "$$GIVEN_EX" $(BUILD)/kernel-ladder-handout.tar.gz

gradescope: ## an autograder for Gradescope: EX=2 [POINTS=file]
	+@BUILD=$(BUILD) scripts/gradescope "$$GIVEN_EX" $(BUILD) "$$GIVEN_POINTS"
