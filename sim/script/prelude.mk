$(BUILD)/obj/sim/script/prelude.o: $(shell find sim/script/hexis -name '*.lua')
