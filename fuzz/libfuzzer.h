/* libFuzzer's interface, for which it ships no C header. */
#ifndef FUZZ_LIBFUZZER_H
#define FUZZ_LIBFUZZER_H

#include <stddef.h>
#include <stdint.h>

/* It calls these. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

/* It offers these. The driver ends the process. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
int LLVMFuzzerRunDriver(int *word_count, char ***words, int (*target)(const uint8_t *, size_t));

#endif
