# `make adapters` installs what the adapters need, and builds them into $(BUILD)/adapters.

ADAPTERS := $(BUILD)/adapters
MINEFLAYER := fuzz/adapters/mineflayer
BARITONE := fuzz/adapters/baritone
NODE_MODULES := $(MINEFLAYER)/node_modules/.package-lock.json
CONTROLLERS := rapier jolt
# Left to itself, Node spends seconds on optimising code that a short run hardly uses.
NODE_FOR_WASM := node --wasm-tiering-budget=50000000
CLANGXX ?= clang++

# With coverage, a plugin's own code guides the fuzzer.
PLUGIN_FLAGS = -shared -fPIC -fsanitize=fuzzer-no-link -fno-sanitize-link-runtime -O2 -g -Isim/plugin
PLUGIN_HEADER := sim/plugin/wayproof_plugin.h
LINT_FLAGS += -Isim/plugin
LINT_CHECKS += lint-javascript lint-java

.PHONY: adapters adapter-packages adapter-mineflayer adapter-baritone adapter-test \
        $(CONTROLLERS:%=adapter-%) lint-javascript lint-java

adapters: all adapter-mineflayer adapter-baritone $(CONTROLLERS:%=adapter-%) \
          $(ADAPTERS)/libtcod.so $(ADAPTERS)/libtcod-callback.so $(ADAPTERS)/detour.so \
          $(ADAPTERS)/detour-crowd.so $(ADAPTERS)/detour-route $(ADAPTERS)/detour-crowd-alone \
          $(ADAPTERS)/Template.class

adapter-packages: | $(filter deps,$(MAKECMDGOALS))
	@CC='$(CC)' .ci/packages install adapters

adapter-mineflayer: $(NODE_MODULES)
$(CONTROLLERS:%=adapter-%): adapter-%: fuzz/adapters/%/node_modules/.package-lock.json
%/node_modules/.package-lock.json: %/package-lock.json | adapter-packages
	cd $* && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

# The two share their packages, which come to over 500 MB.
adapter-baritone: $(NODE_MODULES)
	@ln -sfn ../mineflayer/node_modules $(BARITONE)/node_modules

$(ADAPTERS)/libtcod-callback.so: TCOD_MODE := -DWITH_CALLBACK
$(ADAPTERS)/libtcod.so $(ADAPTERS)/libtcod-callback.so: fuzz/adapters/libtcod/plugin.c \
                                                        $(PLUGIN_HEADER) | adapter-packages
	@mkdir -p $(@D)
	$(CLANG) -std=c11 $(WARNINGS) $(PLUGIN_FLAGS) $(TCOD_MODE) $< -ltcod -lm -o $@

DETOUR := fuzz/adapters/detour
DETOUR_HEADERS := $(wildcard $(DETOUR)/*.hpp)
DETOUR_FLAGS = $(RECAST_FLAGS) -ffp-contract=off
DETOUR_LIBRARIES := -Wl,--as-needed -lDetourCrowd -lDetour -lRecast
lint-c: $(patsubst %,$(BUILD)/lint/$(DETOUR)/%.checked,navigator level crowd crowd_plugin input \
                                                       route crowd_alone)

# A plugin's objects have coverage, and a program's have none.
$(ADAPTERS)/covered/%.o: $(DETOUR)/%.cpp $(DETOUR_HEADERS) $(PLUGIN_HEADER) | adapter-packages
	@mkdir -p $(@D)
	$(CLANGXX) $(DETOUR_FLAGS) $(filter-out -shared,$(PLUGIN_FLAGS)) -c $< -o $@

$(ADAPTERS)/plain/%.o: $(DETOUR)/%.cpp $(DETOUR_HEADERS) | adapter-packages
	@mkdir -p $(@D)
	$(CLANGXX) $(DETOUR_FLAGS) -O1 -c $< -o $@

$(ADAPTERS)/detour.so: $(ADAPTERS)/covered/plugin.o
$(ADAPTERS)/detour-crowd.so: $(ADAPTERS)/covered/crowd_plugin.o $(ADAPTERS)/covered/crowd.o
$(ADAPTERS)/detour.so $(ADAPTERS)/detour-crowd.so: \
        $(patsubst %,$(ADAPTERS)/covered/%.o,level settings bake navigator)
	$(CLANGXX) $(PLUGIN_FLAGS) $^ $(DETOUR_LIBRARIES) -o $@

$(ADAPTERS)/detour-route: $(ADAPTERS)/plain/route.o
$(ADAPTERS)/detour-crowd-alone: $(ADAPTERS)/plain/crowd_alone.o $(ADAPTERS)/plain/crowd.o
$(ADAPTERS)/detour-route $(ADAPTERS)/detour-crowd-alone: \
        $(patsubst %,$(ADAPTERS)/plain/%.o,input bake navigator)
	$(CLANGXX) $^ $(DETOUR_LIBRARIES) -o $@

$(ADAPTERS)/Template.class: fuzz/adapters/java/Template.java | adapter-packages
	javac -Xlint:all $(WERROR) -d $(@D) $<

# ---- Checks, none of which `make test` needs ----

adapter-test: adapters differential-test controller-test agreement-test
	@tests/outside/adapters $(BUILD)

.PHONY: differential-test
differential-test: $(BUILD)/wayproof $(NODE_MODULES)
	@PATH='$(abspath $(BUILD))':$$PATH node $(MINEFLAYER)/differential.js $(BUILD)/differential

.PHONY: controller-test
controller-test: $(CONTROLLERS:%=adapter-%)
	@$(NODE_FOR_WASM) fuzz/adapters/character/course.js $(CONTROLLERS)

# Wayproof's capsule against those two, on real levels. AGREEMENT has options for measure.js.
.PHONY: agreement agreement-test
agreement-test: AGREEMENT := --short
agreement agreement-test: $(BUILD)/wayproof $(BUILD)/wayproof-plugin $(ADAPTERS)/detour.so \
                          $(CONTROLLERS:%=adapter-%)
	@test -d "$(DATA)" || { echo "usage: make $(or $(MAKECMDGOALS),$@) DATA=FOLDER" >&2; exit 2; }
	@PATH='$(abspath $(BUILD))':$$PATH $(NODE_FOR_WASM) fuzz/adapters/agreement/measure.js \
	    "$(DATA)" $(ADAPTERS)/detour.so $(BUILD)/$@ $(AGREEMENT)

lint-javascript: adapter-baritone $(CONTROLLERS:%=adapter-%)
	cd $(MINEFLAYER) && node_modules/.bin/eslint . && node_modules/.bin/tsc
	cd $(BARITONE) && node_modules/.bin/eslint . && node_modules/.bin/tsc
	cd fuzz/adapters && mineflayer/node_modules/.bin/eslint --config character/eslint.config.js \
	    agreement character detour $(CONTROLLERS) && mineflayer/node_modules/.bin/tsc --project character

lint-java: $(ADAPTERS)/Template.class
	checkstyle -c fuzz/adapters/java/checkstyle.xml fuzz/adapters/java/Template.java
