/** The site builder puts this at the top of each script. */
declare const PACKED: PackedModule;
/** Only in acklab.js. */
declare const UNPACKER: PackedModule;
/** The function that it wraps each script in. */
declare function acklab(): void;
