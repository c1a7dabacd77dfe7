"""The judge's aid and the pages for learners. Each tap adds to the address, so the one tile engine answers them all."""
