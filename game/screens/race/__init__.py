"""The screens of a race, from its menu to the podium. They load only when they are used."""
