"""What boards, cards and notices say, as data."""
