.PHONY: schema-test completion-test
test: schema-test completion-test

# Debian's Python, which is the one that has Debian's jsonschema.
schema-test: $(BUILD)/wayproof | need-test
	@$(firstword $(wildcard /usr/bin/python3) python3) tests/authoring/schema.py $< scenarios

completion-test: all | need-test
	@tests/authoring/completion $(BUILD)
