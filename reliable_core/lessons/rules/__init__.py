"""Section 2.2: learning a DNF with almost no false positives, one term a round."""
