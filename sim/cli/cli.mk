$(BUILD)/obj/sim/cli/init.o: $(wildcard sim/cli/starters/*.json)
