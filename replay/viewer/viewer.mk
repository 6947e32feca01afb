# `make` builds wayproof-view where SDL2 is installed, or is about to be. Nothing else needs SDL.

HAS_SDL := $(shell pkg-config --exists sdl2 2>/dev/null && echo yes)
all: $(if $(HAS_SDL)$(call will_install,viewer),$(BUILD)/wayproof-view)
$(TEST_RUNS): $(BUILD)/wayproof-view

$(call objects,replay/viewer/window.c): COMPILE_FLAGS += $(call library_cflags,sdl2)
$(call objects,replay/viewer/window.c): | need-viewer

$(BUILD)/wayproof-view: $(call objects,sim/cli/view_main.c replay/viewer/window.c) $(ARCHIVES)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) $(call library_libs,sdl2) -o $@

# The README's animation.
.PHONY: pictures
pictures: $(BUILD)/wayproof
	@mkdir -p docs/images
	$(BUILD)/wayproof view scenarios/blocks/ledge-tree-chosen-blindly.json \
	    --zoom 1.6 --pitch 20 --gif docs/images/stuck.gif
