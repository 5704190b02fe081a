function __largesse_offers
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] complete -- $words[2..] "$current" 2>/dev/null
end
complete -c largesse -f -n '__largesse_offers | string length -q' -a '(__largesse_offers)'
