# The README's commands that build and install are left to install-test, which has a clone for them.

.PHONY: docs-test
test: docs-test

docs-test: all $(BUILD)/wayproof-fuzz | need-test
	@rm -rf $(BUILD)/docs && mkdir -p $(BUILD)/docs/readme $(BUILD)/docs/tutorial
	@ln -s "$(CURDIR)/scenarios" $(BUILD)/docs/readme
	@PATH="$(abspath $(BUILD)):$$PATH" && follow="$(CURDIR)/tests/docs/follow.py" && \
	cd $(BUILD)/docs/readme && python3 "$$follow" "$(CURDIR)/README.md" --leave-out '(sudo )?make' && \
	cd ../tutorial && python3 "$$follow" "$(CURDIR)/docs/tutorial.md"
