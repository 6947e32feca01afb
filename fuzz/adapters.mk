# `make adapters` installs what the adapters need, and builds them into $(BUILD)/adapters.

ADAPTERS := $(BUILD)/adapters
MINEFLAYER := fuzz/adapters/mineflayer
BARITONE := fuzz/adapters/baritone
NODE_MODULES := $(MINEFLAYER)/node_modules/.package-lock.json
CLANGXX ?= clang++

# With coverage, a plugin's own code guides the fuzzer.
PLUGIN_FLAGS = -shared -fPIC -fsanitize=fuzzer-no-link -fno-sanitize-link-runtime -O2 -g -Isim/plugin
PLUGIN_HEADER := sim/plugin/wayproof_plugin.h
LINT_FLAGS += -Isim/plugin
LINT_CHECKS += lint-javascript lint-java

.PHONY: adapters adapter-packages adapter-mineflayer adapter-baritone adapter-test \
        lint-javascript lint-java

adapters: all adapter-mineflayer adapter-baritone $(ADAPTERS)/libtcod.so \
          $(ADAPTERS)/libtcod-callback.so $(ADAPTERS)/detour.so $(ADAPTERS)/Template.class

adapter-packages: | $(filter deps,$(MAKECMDGOALS))
	@CC='$(CC)' .ci/packages install adapters

adapter-mineflayer: $(NODE_MODULES)
$(NODE_MODULES): $(MINEFLAYER)/package-lock.json | adapter-packages
	cd $(MINEFLAYER) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

# The two share their packages, which come to over 500 MB.
adapter-baritone: $(NODE_MODULES)
	@ln -sfn ../mineflayer/node_modules $(BARITONE)/node_modules

$(ADAPTERS)/libtcod-callback.so: TCOD_MODE := -DWITH_CALLBACK
$(ADAPTERS)/libtcod.so $(ADAPTERS)/libtcod-callback.so: fuzz/adapters/libtcod/plugin.c \
                                                        $(PLUGIN_HEADER) | adapter-packages
	@mkdir -p $(@D)
	$(CLANG) -std=c11 $(WARNINGS) $(PLUGIN_FLAGS) $(TCOD_MODE) $< -ltcod -lm -o $@

$(ADAPTERS)/detour.so: $(wildcard fuzz/adapters/detour/*.?pp) $(PLUGIN_HEADER) | adapter-packages
	@mkdir -p $(@D)
	$(CLANGXX) $(RECAST_FLAGS) $(PLUGIN_FLAGS) $(filter %.cpp,$^) -lDetour -lRecast -o $@

$(ADAPTERS)/Template.class: fuzz/adapters/java/Template.java | adapter-packages
	javac -Xlint:all $(WERROR) -d $(@D) $<

# ---- Checks, none of which `make test` needs ----

adapter-test: adapters differential-test
	@tests/outside/adapters $(BUILD)

.PHONY: differential-test
differential-test: $(BUILD)/wayproof $(NODE_MODULES)
	@PATH='$(abspath $(BUILD))':$$PATH node $(MINEFLAYER)/differential.js $(BUILD)/differential

lint-javascript: adapter-baritone
	cd $(MINEFLAYER) && node_modules/.bin/eslint . && node_modules/.bin/tsc
	cd $(BARITONE) && node_modules/.bin/eslint . && node_modules/.bin/tsc

lint-java: $(ADAPTERS)/Template.class
	checkstyle -c fuzz/adapters/java/checkstyle.xml fuzz/adapters/java/Template.java
