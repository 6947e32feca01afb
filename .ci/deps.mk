# `make deps` installs what is missing. DEPS names the groups of packages.txt, or `all`, as in
# `make deps DEPS=build`. A rule that needs a group has `| need-GROUP` among its prerequisites.

DEPS ?= build viewer fuzz test \
        $(filter lint deb same-bits clang-19,$(MAKECMDGOALS:install-test=deb))
will_install = $(and $(filter deps,$(MAKECMDGOALS)),$(filter $(1) all,$(DEPS)))

NEEDS := $(addprefix need-,build viewer fuzz test lint deb same-bits clang-19)
.PHONY: deps $(NEEDS)

deps:
	@CC='$(CC)' CLANG='$(CLANG)' .ci/packages install $(filter-out all,$(DEPS))

# In `make -j deps test`, everything waits for deps.
$(NEEDS): need-%: | $(filter deps,$(MAKECMDGOALS))
	@CC='$(CC)' CLANG='$(CLANG)' .ci/packages check $*
