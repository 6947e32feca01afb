# `make lint` goes over a C file again only once it has changed.

LINTED_FOLDERS := $(wildcard nav replay sim fuzz tests)
linted = $(sort $(shell find $(LINTED_FOLDERS) -name node_modules -prune -o -name '$(1)' -print))
SHELL_SCRIPTS = $(shell grep -rlE '^.!/(usr/)?bin/(env )?(ba)?sh' --exclude-dir=node_modules \
                        .ci $(LINTED_FOLDERS))
LINT_FLAGS = $(COMPILE_FLAGS) -DNAV_ASSERTIONS $(call library_cflags,sdl2)
LINT_CHECKS := lint-format lint-design lint-shell lint-python lint-lua lint-workflows lint-c

# How many states the analyzer explores in each function. Its own default, 225000, takes several
# times as long.
ANALYZER_NODES ?= 15000

.PHONY: lint $(LINT_CHECKS)

lint: | need-lint need-build need-viewer need-test
	@$(MAKE) --no-print-directory --keep-going --output-sync=target $(LINT_CHECKS)

lint-format:
	@clang-format --dry-run --Werror $(call linted,*.[ch])

lint-design:
	@.ci/check-includes $(call linted,*.[ch])
	@.ci/check-kinds $(call linted,*.[ch])
	@.ci/check-owners $(call linted,*.[ch])
	@tests/lint-rules

lint-shell:
	shellcheck $(SHELL_SCRIPTS) $(call linted,*.bash) $(call linted,*.sh)

lint-python:
	flake8 --max-line-length=100 $(call linted,*.py)
	mypy --strict --no-error-summary --cache-dir=$(BUILD)/lint/mypy $(call linted,*.py)

lint-lua:
	luacheck --quiet $(shell find scenarios sim tests -name node_modules -prune -o -name '*.lua' -print)

lint-workflows:
	@.ci/lint-workflows $(BUILD)/lint/workflows $(wildcard docs/*.md)

lint-c: $(patsubst %.c,$(BUILD)/lint/%.checked,$(call linted,*.c))

# clang-tidy gives clang's own warnings too. It drops -MMD, but not what that stands for.
$(BUILD)/lint/%.checked: %.c .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LINT_FLAGS) -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES) \
	    -Wp,-dependency-file,$@.d,-MT,$@,-MP
	@touch $@
