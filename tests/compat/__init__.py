"""What a release leaves behind, and the proof that later code still serves it."""
