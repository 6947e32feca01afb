# Faults planted in a copy of libnav, which measure the fuzzer: see docs/mutants.md.

RUN_MUTANTS := python3 -B fuzz/mutants/mutants.py

# SECONDS has a default of its own for fuzz-parsers.
MUTANT_OPTIONS = $(if $(filter-out file,$(origin SECONDS)),--seconds '$(SECONDS)') \
                 $(if $(SEED),--seed '$(SEED)') $(foreach way,$(WAYS),--way '$(way)') \
                 $(if $(KEEP),--keep '$(KEEP)') $(foreach pattern,$(MUTANTS),'$(pattern)')

.PHONY: mutants mutant-proofs mutant-test
mutants mutant-proofs: $(BUILD)/wayproof $(BUILD)/wayproof-fuzz
	@$(RUN_MUTANTS) $(if $(filter mutants,$@),hunt,prove) --build $(BUILD) $(MUTANT_OPTIONS)

mutant-test: | need-test
	@$(RUN_MUTANTS) check

test: mutant-test
