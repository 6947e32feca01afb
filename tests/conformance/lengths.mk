# Every optimal algorithm against the published lengths. LENGTHS=all is the long form.
.PHONY: conformance-lengths
conformance: conformance-lengths

conformance-lengths: $(BUILD)/wayproof
	@test -d "$(DATA)" || { echo "usage: make conformance DATA=FOLDER" >&2; exit 2; }
	@tests/conformance/lengths.sh $(BUILD)/wayproof "$(DATA)" $(LENGTHS)
