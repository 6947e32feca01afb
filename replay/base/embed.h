/* Has the assembler copy a file into the program, as an array with a NUL at its end. A make rule
 * must say that the object depends on the file. */
#ifndef REPLAY_BASE_EMBED_H
#define REPLAY_BASE_EMBED_H

#define EMBED(type, name, path)                                                                    \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");        \
    extern const type(name)[] __attribute__((visibility("hidden")))

#endif
