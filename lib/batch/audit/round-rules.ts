import { InputError, quote } from '../../cards/input-error.ts';
import type { Game } from '../../niuniu/game.ts';
import { PRESET_NAMES, type RuleSet } from '../../niuniu/rules.ts';
import { parseFields, parseJson } from '../../queries/fields.ts';
import { gameFields, gameOf } from '../../queries/rule-set.ts';

/** The rule set of each round of a table: that of its `rules` cells, or else the file's. */
export class RoundRules {
  /** About the first cell that named no rule set of ours. */
  warning: string | undefined;
  private readonly byDefault: Game;
  /** Rounds in a row mostly have the same. */
  private last: { readonly text: string; readonly game: Game | undefined } | undefined;

  constructor(rules: RuleSet) {
    this.byDefault = gameOf(rules);
  }

  /** `cells` has an item for each row of the round, which is undefined for a blank. */
  gameFor(cells: readonly (string | undefined)[]): Game {
    const named = cells.filter((text) => text !== undefined).filter((text) => this.read(text));
    const [first] = named;
    if (first === undefined) return this.byDefault;
    const other = named.find((text) => this.read(text) !== this.read(first));
    if (other === undefined) return this.read(first) ?? this.byDefault;
    throw new InputError('invalid-row', `The round has two rule sets, ${quote(first)} and ${quote(other)}.`, {
      field: 'rules',
      text: other,
    });
  }

  private read(text: string): Game | undefined {
    if (this.last?.text !== text) this.last = { text, game: this.parse(text) };
    return this.last.game;
  }

  /** A studio may use the heading for names of its own, so any other text is no fault. */
  private parse(text: string): Game | undefined {
    const preset = PRESET_NAMES.find((name) => name === text.toLowerCase());
    if (preset) return gameOf(preset);
    let cause = `Ours are ${PRESET_NAMES.join(', ')}, and house rules in JSON.`;
    try {
      if (text.startsWith('{')) return gameOf(parseFields(gameFields, { rules: parseJson(text, 'It') }).rules);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      cause = error.message;
    }
    this.warning ??= `The column "rules" was not read where it names no rule set of ours, as with ${quote(text)}. Those rounds were settled by the file's rules (--rules). ${cause}`;
    return undefined;
  }
}
