"""Next Station Tokyo and London. docs/next-station.md lists the rules that the code cites by number."""

from domain.games.next_station.game import next_station_games
from domain.games.next_station.sheet import Sheet
from domain.games.next_station.sheet_file import read_sheet

__all__ = ["Sheet", "next_station_games", "read_sheet"]
