# A digest of the sources tells two versions apart even if nobody raised the number.

DIGESTED := $(sort $(shell find nav replay sim -name '*.[ch]' -o -name '*.inc' -o -name '*.lua'))
DEFINE_DIGEST = -DSOURCE_DIGEST='"$(shell cat $(DIGESTED) | sha256sum | cut -c 1-12)"'

$(call objects,replay/base/version.c): $(DIGESTED)
$(call objects,replay/base/version.c): private COMPILE_FLAGS += $(DEFINE_DIGEST)
$(BUILD)/lint/replay/base/version.checked: private COMPILE_FLAGS += $(DEFINE_DIGEST)
