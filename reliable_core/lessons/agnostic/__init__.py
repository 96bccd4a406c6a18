"""Agnostic PAC learning on the unit interval, where every true risk has a closed form."""
