#!/bin/sh
# A UCI engine for tests: fake_engine.sh BEHAVIOUR [ARGUMENT]. From the start position, with a rival
# that does the same, it moves a knight out and back.
behaviour=$1
argument=${2:-0}

case $behaviour in
  stillborn) exit 1 ;;
  # ARGUMENT is a file, which it makes when it dies.
  die-for-good) [ -e "$argument" ] && exit 1 ;;
esac

knight_move() {
  case $((plies % 4)) in 0) echo g1f3 ;; 1) echo g8f6 ;; 2) echo f3g1 ;; 3) echo f6g8 ;; esac
}

answer() {
  move=$(knight_move)
  case $behaviour in
    # ARGUMENT is its score.
    sound) printf 'info depth 3 nodes 70 score cp %s pv %s\nbestmove %s\n' "$argument" "$move" "$move" ;;
    slow) sleep "$argument" && echo "bestmove $move" ;;
    illegal) echo 'bestmove a1a8' ;;
    die) exit 1 ;;
    die-for-good) : >"$argument" && exit 1 ;;
    hang | wait-for-stop) ;;
    endless-line) tr '\0' x </dev/zero 2>/dev/null ;;
    endless-info) yes 'info depth 1' 2>/dev/null ;;
    babble)
      printf 'Hello!\n\ninfo\ninfo depth\ninfo multipv 99 score cp 1 pv a2a3\r\n'
      printf 'info string depth 50 pv h2h4\ninfo depth 2 score mate 3 pv %s e7e5 e1e8\r\n' "$move"
      printf 'bestmove %s ponder\r\n' "$move"
      ;;
    *) echo "bestmove $move" ;;
  esac
}

plies=0
while read -r line; do
  [ "$behaviour" = record ] && echo "$line" >>"$argument"
  # shellcheck disable=SC2086
  set -- $line
  case $1 in
    uci) printf 'id name Fake %s\noption name Skill Level type spin\nuciok\n' "$behaviour" ;;
    isready) echo readyok ;;
    # "position fen", six fields and "moves" come before the moves.
    position) plies=$(($# > 9 ? $# - 9 : 0)) ;;
    go) answer ;;
    stop) [ "$behaviour" = wait-for-stop ] && echo "bestmove $(knight_move)" ;;
  esac
done
