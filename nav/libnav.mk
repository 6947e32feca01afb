# libnav as its users get it. Its objects are merged into one, in which every symbol but nav_* is
# made local, so that no name of ours can collide with one of theirs. Tests need those symbols, and
# link libnav-internal.a.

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
