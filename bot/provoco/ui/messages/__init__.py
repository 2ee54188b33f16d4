"""What messages say and show. Nothing here talks to Discord."""
