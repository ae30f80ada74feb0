import type { VNode } from 'preact';
import { resolveRules, type AnyRuleSet, type Rules } from '../../lib/index.ts';
import { PRESET_NAMES, tiesGoBySuit, typesOf, type HouseRules } from '../../lib/niuniu/rules.ts';
import { SPECIAL_TYPES, type SpecialType } from '../../lib/niuniu/types.ts';
import { amend, baseOf, raise } from '../logic/house.ts';
import { RANGES } from '../logic/link.ts';
import { usePage } from '../parts/context.ts';
import { Choice, NumberBox, NumberField, Panel, Stepper, Switch } from '../parts/controls.tsx';
import { Icon } from '../parts/icons.tsx';
import type { Words } from '../words/english.ts';
import { ParSheet, StrategyChart } from './sheets.tsx';

export function nameOfRules(rules: AnyRuleSet, words: Words): string {
  const preset = words.rules.presets[baseOf(rules)];
  return typeof rules === 'string' ? preset : words.rules.changed(preset);
}

interface EditorProps {
  readonly rules: Rules;
  readonly onChange: (changes: HouseRules) => void;
}

export function RulesScreen(): VNode {
  const { state, update, words } = usePage();
  const editor: EditorProps = {
    rules: resolveRules(state.rules),
    onChange: (changes) => update({ rules: amend(state.rules, changes) }),
  };
  return (
    <>
      <div class="settings">
        <Panel title={words.rules.preset}>
          <div class="presets">
            {PRESET_NAMES.map((preset) => (
              <button
                type="button"
                class="button"
                aria-pressed={state.rules === preset}
                onClick={() => update({ rules: preset })}
              >
                {words.rules.presets[preset]}
              </button>
            ))}
          </div>
          <details>
            <summary>{words.rules.house}</summary>
            <HouseFields {...editor} />
          </details>
          <details>
            <summary>{words.rules.types}</summary>
            <TypeList {...editor} />
          </details>
          <details>
            <summary>{words.rules.bidding}</summary>
            <Stepper
              label={words.niuniu.seats}
              value={state.seats}
              range={RANGES.seats}
              onChange={(seats) => update({ seats })}
            />
            <Stepper
              label={words.rules.topBid}
              value={state.topBid}
              range={RANGES.topBid}
              onChange={(topBid) => update({ topBid })}
            />
            <NumberField
              label={words.rules.topStake}
              value={state.topStake}
              range={RANGES.topStake}
              onChange={(topStake) => update({ topStake })}
            />
          </details>
        </Panel>
        <ParSheet />
      </div>
      <StrategyChart rulesName={nameOfRules(state.rules, words)} />
    </>
  );
}

/** The usual orders of suits. A link may bring any other. */
const SUIT_ORDERS = ['shcd', 'shdc', 'sdhc', 'hscd'];
const SUIT_SIGNS: Readonly<Record<string, string>> = { s: '♠', h: '♡', c: '♣', d: '♢' };

function HouseFields({ rules, onChange }: EditorProps): VNode {
  const { rules: words } = usePage().words;
  const orders = [...new Set([...SUIT_ORDERS, rules.suitOrder])].map(
    (order) => [order, order.replace(/./g, (suit) => `${SUIT_SIGNS[suit]!}\ufe0e `)] as const,
  );
  return (
    <>
      <Stepper label={words.decks} value={rules.decks} range={[1, 8]} onChange={(decks) => onChange({ decks })} />
      <Choice
        label={words.jokers}
        value={rules.jokers}
        names={words.jokerRules}
        onChange={(jokers) => onChange({ jokers })}
      />
      <Choice label={words.ties} value={rules.ties} names={words.tieRules} onChange={(ties) => onChange({ ties })} />
      {tiesGoBySuit(rules) && (
        <Choice
          label={words.suitOrder}
          value={rules.suitOrder}
          names={Object.fromEntries(orders)}
          onChange={(suitOrder) => onChange({ suitOrder })}
        />
      )}
      <NumberField
        label={words.commission}
        value={Math.round(rules.commission * 10_000) / 100}
        range={[0, 100]}
        step={0.01}
        onChange={(share) => onChange({ commission: Math.round(share * 100) / 10_000 })}
      />
      <Switch label={words.faces} value={rules.faces} onChange={(faces) => onChange({ faces })} />
      <Switch label={words.swap} value={rules.swap} onChange={(swap) => onChange({ swap })} />
      <Switch label={words.triples} value={rules.triples} onChange={(triples) => onChange({ triples })} />
      {rules.specials.includes('five-small') && (
        <>
          <Stepper
            label={words.smallRank}
            value={rules.fiveSmall.maxRank}
            range={[1, 13]}
            onChange={(maxRank) => onChange({ fiveSmall: { maxRank } })}
          />
          <Stepper
            label={words.smallSum}
            value={rules.fiveSmall.maxSum}
            range={[5, 50]}
            onChange={(maxSum) => onChange({ fiveSmall: { maxSum } })}
          />
        </>
      )}
    </>
  );
}

function TypeList({ rules, onChange }: EditorProps): VNode {
  const { words } = usePage();
  const { specials } = rules;
  const idle = SPECIAL_TYPES.filter((type) => !specials.includes(type)).map(
    (type) => [type, words.typeName(type)] as const,
  );
  return (
    <>
      <table class="type-list">
        <thead>
          <tr>
            <th scope="col">{words.rules.type}</th>
            <th scope="col">{words.niuniu.pays}</th>
            <th scope="col">{words.niuniu.points}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {typesOf(rules)
            .reverse()
            .map((type, at) => {
              const name = words.typeName(type);
              return (
                <tr key={type}>
                  <th scope="row">{name}</th>
                  <td>
                    <NumberBox
                      label={`${name}: ${words.niuniu.pays}`}
                      value={rules.multipliers[type]!}
                      range={[0, 1000]}
                      onChange={(value) => onChange({ multipliers: { [type]: value } })}
                    />
                  </td>
                  <td>
                    <NumberBox
                      label={`${name}: ${words.niuniu.points}`}
                      value={rules.points[type]!}
                      range={[0, 1000]}
                      step={0.5}
                      onChange={(value) => onChange({ points: { [type]: value } })}
                    />
                  </td>
                  <td>
                    {at < specials.length && (
                      <span class="stepper">
                        <button
                          type="button"
                          aria-label={words.rules.raise(name)}
                          disabled={at === 0}
                          onClick={() => onChange({ specials: raise(specials, at) })}
                        >
                          <Icon name="up" />
                        </button>
                        <button
                          type="button"
                          aria-label={words.rules.remove(name)}
                          onClick={() => onChange({ specials: specials.toSpliced(at, 1) })}
                        >
                          <Icon name="remove" />
                        </button>
                      </span>
                    )}
                  </td>
                </tr>
              );
            })}
        </tbody>
      </table>
      {idle.length > 0 && (
        <Choice
          label={words.rules.addType}
          value=""
          names={{ '': '…', ...Object.fromEntries(idle) }}
          onChange={(type: string) => onChange({ specials: [...specials, type as SpecialType] })}
        />
      )}
    </>
  );
}
