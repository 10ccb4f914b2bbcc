// What the splitter (scripts/split) and the loader agree on.

/** The namespace from which a chunk imports the main module's exports. */
export const MAIN = "main";
/** Followed by a chunk's name, the namespace of its placeholders. Each is named after its slot in a table. */
export const PLACEHOLDERS = "chunk.";
/** A chunk is one file, with the code that the same parts use. Its name is theirs, joined by this. */
export const AND = "-";
/** The custom section with a chunk's constants, in runs. */
export const DATA_SECTION = "wavepool.data";
/** A run starts with its address and its length, each 32 bits and big-endian. */
export const RUN_HEADER = 8;
