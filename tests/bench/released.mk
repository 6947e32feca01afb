# The peer of the checks is Wayproof itself, as it was released.

RELEASED_COMMIT := 1a69645

bench: $(VARIANTS)/released/wayproof
$(VARIANTS)/released/wayproof: | bench-peers
	@mkdir -p $(@D)/source
	git archive $(RELEASED_COMMIT) | tar -x -C $(@D)/source
	$(MAKE) --no-print-directory -C $(@D)/source BUILD=$(abspath $(@D)) WERROR= $(abspath $@)
