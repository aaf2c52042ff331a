package wire

// Crowded is [Overlapping].
const Crowded = Overlapping
