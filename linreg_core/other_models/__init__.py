"""What the lectures show beside batch descent on a bowl."""
