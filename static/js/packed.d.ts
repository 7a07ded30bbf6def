/** The site builder puts this at the top of each script. */
declare const PACKED: PackedModule;
