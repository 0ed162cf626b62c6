executable('score-maps', 'score-maps.c', dependencies: core)

if get_option('plugin')
  test('mending-recipe', run_in_gimp, args: [skinmap, 'tests/mending/test_recipe.py'],
       suite: 'slow', timeout: 600)
endif
