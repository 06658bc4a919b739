"""Posts, announcements and comments: writing them, and hiding them."""
