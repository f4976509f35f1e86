-- The first side of the seat's team. Null in a game without teams. Allies are not opponents, so
-- `score` is the share of the other teams' seats that the seat placed above.
alter table result_seats add column team integer;
