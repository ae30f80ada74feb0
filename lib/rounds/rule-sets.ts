import { ambiguousFile, InputError } from '../cards/input-error.ts';
import { Game } from '../niuniu/game.ts';
import { PRESET_NAMES, type RuleSet } from '../niuniu/rules.ts';
import { resolveRules } from '../queries/rule-set.ts';

/** The cache holds this many compiled rule sets. Each takes up to a few megabytes. */
export const MOST_RULE_SETS = 256;

/** An LRU cache of one file's games. The library's own cache is too small for a file that alternates among many. */
export class RuleSets {
  /** The keys are the rules as JSON, with the most recently used last. */
  private readonly games = new Map<string, Game>();
  private readonly dropped = new Set<string>();
  private returns = 0;
  private readonly names = new WeakMap<Game, RuleSet>();

  readonly find = (rules: unknown = 'classic'): Game => {
    const key = textOf(rules);
    const game = this.games.get(key) ?? this.compile(key, rules);
    this.games.delete(key);
    this.games.set(key, game);
    return game;
  };

  /** Gives the rules of a game as the file or the option wrote them. */
  nameOf(game: Game): RuleSet {
    return this.names.get(game)!;
  }

  private compile(key: string, rules: unknown): Game {
    const game = new Game(resolveRules(rules));
    this.names.set(game, rules as RuleSet);
    if (this.dropped.has(key) && ++this.returns > MOST_RULE_SETS) {
      throw new InputError(
        'file-too-large',
        `The file takes turns among more than ${MOST_RULE_SETS} rule sets. Split it by rule set.`,
      );
    }
    if (this.games.size === MOST_RULE_SETS) {
      const [oldest] = this.games.keys();
      this.games.delete(oldest!);
      this.dropped.add(oldest!);
    }
    return game;
  }
}

function textOf(rules: unknown): string {
  try {
    return JSON.stringify(rules);
  } catch {
    // The rules are circular or too deeply nested, and validation will refuse them.
    return '';
  }
}

/** Makes the error for a file without rules. They decide every payment, so an audit never assumes a default. */
export function noRules(cause: string): InputError {
  const advice = `Name the rules with --rules: ${PRESET_NAMES.join(', ')}, or your house rules in JSON.`;
  return ambiguousFile(`${cause} ${advice}`, { field: 'rules' });
}

/** Says whether an error refuses only one round, and not the whole file. */
export function isFaultOfRound(error: unknown): error is InputError {
  return error instanceof InputError && error.code !== 'file-too-large' && error.code !== 'ambiguous-file';
}
