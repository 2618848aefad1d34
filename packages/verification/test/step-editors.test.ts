import { rulesNumbered } from '@vertep/core';
import { readScxml } from '@vertep/scxml';
import { describe, expect, it } from 'vitest';
import { execute, play } from './step/harness.js';

const RULES_1 = { rules: rulesNumbered(1) };
const read = (body, attributes = '', options = {}) =>
  readScxml(`<scxml ${attributes}>${body}</scxml>`, options);

describe('a blank cond', () => {
  const chart = (cond) =>
    `<state id="a"><transition event="e" cond="${cond}" target="b"/></state><state id="b"/>`;

  it.each(['ecmascript', 'null'])('is no guard with the %s datamodel', (datamodel) => {
    for (const cond of ['', ' \n ']) {
      expect(play(chart(cond), `datamodel="${datamodel}"`).send('e')).toMatchObject({
        state: 'b',
        errors: [],
      });
    }
  });

  it('is no guard on <if> and <elseif>', () => {
    const content =
      '<if cond=""><log label="if"/></if><if cond="false"><elseif cond=" "/><log label="elseif"/></if>';
    expect(execute(content).logs).toEqual(['if', 'elseif']);
  });

  it('is an error under rules 1', () => {
    expect(play(chart(''), '', RULES_1).send('e')).toMatchObject({
      state: 'a',
      errors: [{ code: 'syntax-error' }],
    });
  });

  it('stays in the chart, whose version it is part of', () => {
    expect(read(chart('')).chart.states[0].transitions[0].cond).toBe('');
  });

  it('is warned of if the transition has nothing else', () => {
    expect(read('<state><transition cond=""/></state>').warnings).toMatchObject([
      { code: 'endless-transition' },
    ]);
  });
});

describe('attributes that an editor left empty', () => {
  const withoutBlanks = (text) => text.replace(/ [\w:]+=""/g, '');

  it.each([
    '<send event="e" target="" type="" id="" delayexpr="" namelist=""/>',
    '<send event="e" targetexpr="" typeexpr="" idlocation=""/>',
    '<foreach array="[1]" item="i" index=""><log expr="i"/></foreach>',
  ])('do nothing in %s', (content) => {
    const run = execute(content);
    expect([run.effects, run.errors]).toEqual([execute(withoutBlanks(content)).effects, []]);
    expect(execute(content, RULES_1).errors).toHaveLength(1);
  });

  it('do not make a job of an invoked chart', () => {
    const run = play(
      '<state><invoke type="" idlocation=""><content><scxml><final/></scxml></content></invoke></state>',
    );
    expect([run.effects, run.errors]).toMatchObject([[{ kind: 'invoke', type: undefined }], []]);
  });

  it('read as if they had been left out, where they would be refused', () => {
    const body = `<datamodel><data id="n" expr="" src="">1</data></datamodel>
      <state id="top" initial="">
        <initial><transition event="" cond="" type="" target="h"/></initial>
        <history id="h" type=""><transition cond="" target="a"/></history>
        <state id="a">
          <onentry>
            <send event="e" eventexpr="" delay="" target="" targetexpr=""><param name="p" expr="n" location=""/></send>
            <cancel sendid="t" sendidexpr=""/><script src="">n++</script>
          </onentry>
          <invoke id="" autoforward="" src="" type="urn:job" typeexpr=""><content expr="">x</content></invoke>
        </state>
        <final id=""/>
      </state>`;
    expect(read(body, 'version="" binding="" datamodel=""').chart).toStrictEqual(
      read(withoutBlanks(body)).chart,
    );
    expect(() => read(body, '', RULES_1)).toThrow();
  });
});

describe('another version of SCXML', () => {
  it.each(['0.9', '1'])('such as %s loads with a warning', (version) => {
    expect(read('<state/>', `version="${version}"`)).toMatchObject({
      chart: read('<state/>').chart,
      warnings: [{ code: 'unknown-version', line: 1, column: 8 }],
    });
    expect(() => read('<state/>', `version="${version}"`, RULES_1)).toThrow('version');
  });
});
