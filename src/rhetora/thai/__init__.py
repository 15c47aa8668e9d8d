"""Thai discourse parsing after Sinthupoun and Sornil, with nuclearity, labels and relations added."""
