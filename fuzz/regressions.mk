# Regressions planted in a copy of mineflayer-pathfinder: see docs/faults.md.

.PHONY: regressions
regressions: $(BUILD)/wayproof-fuzz adapter-mineflayer
	@python3 -B fuzz/regressions/regressions.py --build $(BUILD) $(if $(LONG),--long '$(LONG)') \
	    $(if $(RUNS),--runs '$(RUNS)') $(if $(FRESH),--fresh '$(FRESH)') \
	    $(if $(SEED),--seed '$(SEED)') $(PARTS)
