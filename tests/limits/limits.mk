.PHONY: refusal-test capacity-test
test: refusal-test

refusal-test: $(BUILD)/wayproof | need-test
	@python3 -B tests/limits/refusals.py $<

capacity-test: $(BUILD)/wayproof | need-test
	@python3 -B tests/limits/capacity.py $<
