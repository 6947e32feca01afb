.PHONY: install-test
install-test: all $(BUILD)/wayproof-fuzz $(BUILD)/wayproof-view | need-deb need-test
	@tests/install/three-ways $(BUILD) $(VERSION)
