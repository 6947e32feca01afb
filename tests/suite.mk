.PHONY: suite-test
suite-test: $(BUILD)/wayproof
	$(BUILD)/wayproof run scenarios

test: suite-test
