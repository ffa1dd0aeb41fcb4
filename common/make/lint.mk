sources = $(shell find common ex*_* tests scripts -type f \( $(patsubst %,-name '*.%' -o,$(1)) -false \))
SHELL_SCRIPTS = $(shell grep -rlIE '^(.!.*(/| )(ba)?sh$$|. shellcheck shell=)' common scripts tests .ci)

LINTERS := lint-arrows lint-format lint-tidy lint-warnings lint-shell lint-python
.PHONY: lint format $(LINTERS)

lint: $(LINTERS) ## the includes, clang-format, clang-tidy, warnings as errors, shellcheck, ruff and mypy

format: ## lay out the C and CUDA sources as `make lint` wants them
	clang-format -i $(call sources,c h cu cuh)

lint-arrows:
	@scripts/lint/arrows

lint-format:
	@clang-format --dry-run -Werror $(call sources,c h cu cuh)

# The emulator's headers stand in for CUDA's, so this needs no toolkit.
lint-tidy:
	@printf '%s\n' $(call sources,c) | xargs -P $$(nproc) -I{} \
	    clang-tidy --quiet {} -- $(HOST_CFLAGS) -fno-caret-diagnostics $(EMU_INCLUDES)

# Everything that `make check` builds, tests included, and the GPU's programs where there is nvcc.
lint-warnings:
	+@$(MAKE) WERROR=1 BUILD=$(BUILD)/lint BINDIR=$(BUILD)/lint/bin ARCH=75 all test-programs >/dev/null

lint-shell:
	@shellcheck -x --source-path=SCRIPTDIR $(SHELL_SCRIPTS)

lint-python:
	@ruff check --quiet scripts tests
	@mypy --strict scripts
