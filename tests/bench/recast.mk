# Recast and Detour are C++, and so is the bridge to them.

RECAST_SOURCES := $(wildcard tests/bench/recast/*.cpp) fuzz/adapters/detour/bake.cpp
RECAST_FLAGS := -std=c++17 -I. -Isim/plugin -Wall -Wextra -Wpedantic -Wshadow -Wconversion $(WERROR)
BENCH_LIBRARIES += -lDetourCrowd -lDetourTileCache -lDetour -lRecast -lstdc++

$(BUILD)/bench: $(patsubst %.cpp,$(BUILD)/obj/%.o,$(RECAST_SOURCES))
$(BUILD)/obj/%.o: %.cpp | bench-peers
	@mkdir -p $(@D)
	$(CXX) $(RECAST_FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

lint-c: $(patsubst %.cpp,$(BUILD)/lint/%.checked,$(RECAST_SOURCES) fuzz/adapters/detour/plugin.cpp)
$(BUILD)/lint/%.checked: %.cpp $(wildcard tests/bench/recast/*.h* fuzz/adapters/detour/*.hpp) .clang-tidy
	@mkdir -p $(@D)
	@clang-format --dry-run --Werror $(filter-out .clang-tidy,$^)
	@clang-tidy --quiet $< -- $(RECAST_FLAGS) -fno-caret-diagnostics
	@touch $@
