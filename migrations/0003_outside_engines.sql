-- The operator's name for the outside engine that had an AI seat. Null for the built-in one.
alter table result_seats add column ai_engine text;
