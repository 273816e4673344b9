complete -c pubdex -f

complete -c pubdex -n __fish_use_subcommand -a index -d 'Build or update the index from dumps and bibliographies'
complete -c pubdex -n __fish_use_subcommand -a search -d 'Find publications'
complete -c pubdex -n __fish_use_subcommand -a show -d 'Print records by key, DOI or URL'
complete -c pubdex -n __fish_use_subcommand -a export -d 'Print all records, or all that match'
complete -c pubdex -n __fish_use_subcommand -a person -d 'Describe a person'
complete -c pubdex -n __fish_use_subcommand -a verify -d 'Check a bibliography'
complete -c pubdex -n __fish_use_subcommand -a serve -d 'Run the search page and the APIs'
complete -c pubdex -n __fish_use_subcommand -a info -d 'Describe the index'
complete -c pubdex -n __fish_use_subcommand -a check -d 'Look for damage in the index'
complete -c pubdex -n __fish_use_subcommand -l version -d 'Show the version'
complete -c pubdex -s h -l help -d 'Show help'
complete -c pubdex -n 'not __fish_use_subcommand' -s i -l index -rF -d 'The index'

# Only the first word is the command: a query may have words such as "index" too.
function __pubdex_runs
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end

complete -c pubdex -n '__pubdex_runs index verify' -F
complete -c pubdex -n '__pubdex_runs index' -l source -x -d 'Label the records'
complete -c pubdex -n '__pubdex_runs index' -l prune -d 'Remove the records that the inputs lack'
complete -c pubdex -n '__pubdex_runs index' -l force -d 'Go on although the input seems incomplete'
complete -c pubdex -n '__pubdex_runs index' -l strict -d 'Fail on the first bad line'
complete -c pubdex -n '__pubdex_runs index' -l dry-run -d 'Report without writing'
complete -c pubdex -n '__pubdex_runs index' -l rebuild -d 'Rewrite the index from its stored records'
complete -c pubdex -n '__pubdex_runs index' -l mapping -rF -d 'Read another vocabulary'
complete -c pubdex -n '__pubdex_runs index' -l citations -rF -d 'Replace the citation counts'
complete -c pubdex -n '__pubdex_runs index' -l jobs -x -d 'Number of threads'
complete -c pubdex -n '__pubdex_runs index info' -l json -d 'Print JSON'
complete -c pubdex -n '__pubdex_runs search show export' -l format -xa 'text json jsonl keys bibtex csl-json csv html' -d 'Output format'
complete -c pubdex -n '__pubdex_runs search' -l limit -x -d 'Number of hits'
complete -c pubdex -n '__pubdex_runs search' -l offset -x -d 'Hits to skip'
complete -c pubdex -n '__pubdex_runs search' -l sort -xa 'relevance newest oldest citations' -d 'Order of hits'
complete -c pubdex -n '__pubdex_runs search' -l facets -xa '(__fish_append , author venue year type)' -d 'Count the matches'
complete -c pubdex -n '__pubdex_runs search' -l prefix -d 'Take the last word as the start of one'
complete -c pubdex -n '__pubdex_runs search export' -l exact -d 'Take words as typed'
complete -c pubdex -n '__pubdex_runs search' -l nearest -d 'Corrections and partial matches in any format'
complete -c pubdex -n '__pubdex_runs search' -l batch -d 'Answer each line of standard input'
complete -c pubdex -n '__pubdex_runs search serve' -l filter -x -d 'Keep only its matches'
complete -c pubdex -n '__pubdex_runs export' -l sort -xa 'newest oldest citations' -d 'Order of records'
complete -c pubdex -n '__pubdex_runs export' -l title -x -d 'Heading of the HTML page'
complete -c pubdex -n '__pubdex_runs person' -l format -xa 'text json' -d 'Output format'
complete -c pubdex -n '__pubdex_runs verify' -l format -xa 'text json jsonl' -d 'Format of the report'
complete -c pubdex -n '__pubdex_runs verify' -l fix -d 'Write the mended bibliography'
complete -c pubdex -n '__pubdex_runs verify' -l published -d 'Fix, and replace preprints by their published versions'
complete -c pubdex -n '__pubdex_runs serve' -l listen -x -d 'Address and port'
complete -c pubdex -n '__pubdex_runs serve' -l allow-origin -x -d 'Let a site read the replies'
complete -c pubdex -n '__pubdex_runs serve' -l public-url -x -d 'The URL that visitors use'
