# libnav as its users get it. Its objects are merged into one, in which every symbol but nav_* is
# made local, so that no name of ours can collide with one of theirs. Our own programs link
# libnav-internal.a instead.

OBJCOPY ?= objcopy

# Before 1.0, any minor version may change the ABI.
NAV_SONAME := libnav.so.$(basename $(VERSION))
NAV_LIBRARIES := $(addprefix $(BUILD)/,libnav.a libnav.so.$(VERSION))

all: $(NAV_LIBRARIES)

$(call objects,$(NAV_SOURCES)): COMPILE_FLAGS += -fPIC -fno-semantic-interposition

$(BUILD)/obj/libnav.o: $(call objects,$(NAV_SOURCES))
	$(CC) -r -nostdlib $^ -o $@
	$(OBJCOPY) --wildcard --keep-global-symbol='nav_*' $@

$(BUILD)/libnav.a: $(BUILD)/obj/libnav.o

$(BUILD)/libnav.so.$(VERSION): $(BUILD)/obj/libnav.o
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(NAV_SONAME),-Bsymbolic-functions $< -lm -o $@

# The same with its assertions on. A build that is ALWAYS_COVERED has them in every program.
ifdef ALWAYS_COVERED
$(BUILD)/libnav-checked.a: $(call objects,$(NAV_SOURCES))
else
$(BUILD)/libnav-checked.a: $(patsubst %.c,$(BUILD)/checked/%.o,$(NAV_SOURCES))
endif

$(BUILD)/checked/%.o: %.c | need-build
	@mkdir -p $(@D)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -DNAV_ASSERTIONS -MMD -MP -c $< -o $@
