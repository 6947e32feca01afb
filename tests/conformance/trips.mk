# Checks on real worlds and maps, which are other people's work and not part of the tree.
.PHONY: conformance conformance-trips
conformance: conformance-trips

conformance-trips: $(BUILD)/wayproof
	@test -d "$(DATA)" || { echo "usage: make conformance DATA=FOLDER" >&2; exit 2; }
	@rm -rf $(BUILD)/conformance
	@tests/conformance/trips.sh $(BUILD)/wayproof "$(DATA)" $(BUILD)/conformance
