"""The concept classes, one a file. judge/concept_class.py says what each supplies."""
