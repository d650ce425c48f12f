"""The adaptive filters of Sayadi et al.: three LMS filters and the cumulant lattice."""
