"""Stories and photos of battles and Battlefields."""
